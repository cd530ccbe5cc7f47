// A cmocka fixture whose state is the path of an empty folder, which is deleted afterwards.
#pragma once

int temp_folder_set_up(void **state);
int temp_folder_tear_down(void **state);

#define TEST_IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, temp_folder_set_up, temp_folder_tear_down)

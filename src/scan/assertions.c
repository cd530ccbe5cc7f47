#include "scan/assertions.h"

#include "base/words.h"

// FrameShift's. They count wherever they are declared.
static const char any_assertions[] =
    "AreEqual AreNotEqual AreSame AreNotSame Equal NotEqual EqualTo NotEqualTo Same NotSame IsEqualTo IsNotEqualTo "
    "Throws ThrowsAsync ThrowsExactly ThrowsExactlyAsync DoesNotThrow DoesNotThrowAsync Contains DoesNotContain "
    "Matches DoesNotMatch StartsWith EndsWith IsTrue IsFalse IsInstanceOf IsInstanceOfType IsNotInstanceOfType "
    "IsAssignableFrom IsNotAssignableFrom SequenceEqual IsEmpty IsNotEmpty Verify VerifyAsync Fail GreaterThan "
    "GreaterThanOrEqualTo LessThan LessThanOrEqualTo InRange NotInRange ShouldBe ShouldNotBe ShouldEqual "
    "ShouldContain ShouldThrow";

// These count only in a library of assertions, since other code has such names too.
static const char library_assertions[] =
    "True False Zero Positive Negative Empty NotEmpty Single Collection StrictEqual Equivalent EquivalentTo "
    "AreEquivalent IsEquivalentTo SameAs IsType IsNotType TypeOf InstanceOf IsTypeOf ThrowsAny ThrowsAnyAsync "
    "ThrowsException ThrowsExceptionAsync Catch Contain StartWith EndWith Match Greater Less IsGreaterThan IsLessThan "
    "HasCount HaveCount Be NotBe BeTrue BeFalse BeEmpty BeEquivalentTo BeOfType BeGreaterThan BeLessThan Throw "
    "ThrowAsync ThrowExactly ShouldBeTrue ShouldBeFalse ShouldBeEmpty ShouldBeOfType Received";

// How the names of assemblies start.
static const char test_libraries[] =
    "xunit nunit TUnit MSTest Microsoft.VisualStudio.TestPlatform Microsoft.Testing. FluentAssertions "
    "AwesomeAssertions Shouldly NSubstitute FakeItEasy AutoFixture";

gboolean symbol_is_assertion(const Symbol *symbol) {
    return (*symbol->id == 'M' && words_meet(any_assertions, symbol->name)) ||
           (*symbol->id != 'T' && words_begin(test_libraries, symbol->assembly) &&
            words_meet(library_assertions, symbol->name));
}

gboolean symbol_is_scaffolding(const Symbol *symbol) {
    return words_begin(test_libraries, symbol->assembly) || g_str_has_prefix(symbol->assembly, "System.") ||
           words_meet("System mscorlib netstandard Microsoft.CSharp Moq", symbol->assembly);
}

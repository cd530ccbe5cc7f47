// Who can notice a declaration that no code names: reflection, a package, or a framework that looks for an attribute.
// What is not known to be harmless counts as one of these.
#pragma once

#include "assembly/metadata.h"

// Whether code that uses this row may look up types, methods or fields. `own` has the names of the user's assemblies,
// whose code is judged by itself.
gboolean reflection_may_come_with(const Metadata *metadata, Token row, const GPtrArray *own);

// Whether the runtime or a test framework may act on an attribute of this type, with no call from the user's code.
gboolean reflection_is_marker(const Metadata *metadata, Token attribute_type);

// Whether an attribute of this type may bring a package's reflection into play.
gboolean reflection_is_invited_by(const Metadata *metadata, Token attribute_type, const GPtrArray *own);

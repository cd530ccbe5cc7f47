#include "assembly/reflection.h"

#include "base/words.h"

// By how their names begin. They find tests by attributes, and compare objects by public fields and properties.
#define TEST_ASSEMBLIES                                                                                                \
    "xunit.abstractions xunit.assert xunit.core xunit.runner. xunit.v3. nunit.framework MSTest. TUnit. "               \
    "Microsoft.Testing. Microsoft.TestPlatform. Microsoft.VisualStudio.TestPlatform. FluentAssertions "                \
    "AwesomeAssertions Shouldly"

#define PLAIN_NAMESPACES                                                                                               \
    "System System.Buffers System.Buffers.Binary System.Buffers.Text System.CodeDom.Compiler System.Collections "      \
    "System.Collections.Concurrent System.Collections.Frozen System.Collections.Generic System.Collections.Immutable " \
    "System.Collections.ObjectModel System.Collections.Specialized System.Diagnostics "                                \
    "System.Diagnostics.CodeAnalysis System.Globalization System.IO System.IO.Compression System.Linq "                \
    "System.Linq.Expressions System.Net System.Numerics System.Runtime.CompilerServices "                              \
    "System.Runtime.ExceptionServices System.Runtime.InteropServices System.Runtime.Intrinsics "                       \
    "System.Runtime.Intrinsics.Arm System.Runtime.Intrinsics.X86 System.Security.Cryptography System.Text "            \
    "System.Text.RegularExpressions System.Threading System.Threading.Tasks"

typedef enum { MAKER_USER, MAKER_DOTNET, MAKER_TEST_FRAMEWORK, MAKER_OTHER } Maker;

static gboolean is_dotnet_name(const char *name) {
    return g_str_equal(name, "System") || g_str_has_prefix(name, "System.");
}

// A nested type is left to the one around it, which comes with it.
static Maker maker_of(const Metadata *metadata, Token type, const GPtrArray *own) {
    Token scope = token_table(type) == TABLE_TYPE_REF ? metadata_cell(metadata, type, TYPE_REF_SCOPE) : 0;
    const char *name = metadata_string(metadata, scope, ASSEMBLY_REF_NAME);
    if (token_table(scope) != TABLE_ASSEMBLY_REF ||
        g_ptr_array_find_with_equal_func((GPtrArray *)own, name, g_str_equal, NULL))
        return MAKER_USER;
    return is_dotnet_name(name) || words_contain("netstandard mscorlib", name) ? MAKER_DOTNET
           : words_begin(TEST_ASSEMBLIES, name)                                ? MAKER_TEST_FRAMEWORK
                                                                               : MAKER_OTHER;
}

// The other ways into reflection have a type of System.Reflection in their signatures.
static gboolean is_lookup_by_name(const Metadata *metadata, Token member) {
    const char *owner = metadata_type_name(metadata, metadata_cell(metadata, member, MEMBER_REF_OWNER));
    return words_contain("Activator AppDomain Delegate Expression Type", owner) &&
           words_begin("Call CreateInstance CreateDelegate Field GetNestedType GetType PropertyOrField",
                       metadata_string(metadata, member, MEMBER_REF_NAME)) &&
           !g_str_equal(metadata_string(metadata, member, MEMBER_REF_NAME), "GetTypeFromHandle");
}

gboolean reflection_may_come_with(const Metadata *metadata, Token row, const GPtrArray *own) {
    if (token_table(row) == TABLE_MEMBER_REF)
        return is_lookup_by_name(metadata, row);
    Maker maker = maker_of(metadata, row, own);
    return maker == MAKER_OTHER ||
           (maker == MAKER_DOTNET && !words_contain(PLAIN_NAMESPACES, metadata_string(metadata, row, TYPE_NAMESPACE)));
}

// A generic attribute has no name here, and so is one.
gboolean reflection_is_marker(const Metadata *metadata, Token attribute_type) {
    const char *name = metadata_type_name(metadata, attribute_type);
    return !*name || g_str_equal(name, "ThreadStaticAttribute") ||
           !(is_dotnet_name(metadata_string(metadata, attribute_type, TYPE_NAMESPACE)) ||
             g_str_equal(name, "EmbeddedAttribute"));
}

// xUnit's TestFramework names a package's class in a string.
gboolean reflection_is_invited_by(const Metadata *metadata, Token attribute_type, const GPtrArray *own) {
    return maker_of(metadata, attribute_type, own) == MAKER_OTHER ||
           g_str_equal(metadata_type_name(metadata, attribute_type), "TestFrameworkAttribute");
}

using System.Buffers.Binary;
using System.Collections.Immutable;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Text;
using System.Text.RegularExpressions;

namespace Allele.Compiler;

/// <summary>Spells out compiled methods with names in place of tokens, so that those of two assemblies can be compared.</summary>
internal sealed class MethodCode(MetadataReader metadata) : ISignatureTypeProvider<string, object?>
{
    private static readonly Dictionary<short, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value, code => code.OperandType);

    // The compiler numbers these across the whole assembly or type.
    private static readonly Regex Serial = new(@"(?<=__AnonymousType)\d+|^<\d+>(?=__)");

    public string Spell(MethodDefinitionHandle method, MethodBodyBlock body)
    {
        var text = new StringBuilder(Name(method)).Append(body.LocalSignature.IsNil ? "" : Name(body.LocalSignature));
        foreach (var region in body.ExceptionRegions)
        {
            text.Append((region.Kind, region.TryOffset, region.TryLength, region.HandlerOffset, region.HandlerLength, Name(region.CatchType)));
        }

        for (var code = body.GetILBytes().AsSpan(); !code.IsEmpty;)
        {
            var size = code[0] == 0xFE ? 2 : 1;
            var operand = Operands[size == 2 ? BinaryPrimitives.ReadInt16BigEndian(code) : code[0]];
            var isToken = operand is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineSig
                or OperandType.InlineString or OperandType.InlineTok or OperandType.InlineType;
            var length = size + operand switch
            {
                OperandType.InlineNone => 0,
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                OperandType.InlineVar => 2,
                OperandType.InlineI8 or OperandType.InlineR => 8,
                OperandType.InlineSwitch => 4 + (4 * BinaryPrimitives.ReadInt32LittleEndian(code[size..])),
                _ => 4,
            };
            text.Append('\n').Append(Convert.ToHexString(code[..(isToken ? size : length)]))
                .Append(isToken ? Name(MetadataTokens.Handle(BinaryPrimitives.ReadInt32LittleEndian(code[size..]))) : "");
            code = code[length..];
        }

        return text.ToString();
    }

    public string GetArrayType(string elementType, ArrayShape shape) => $"{elementType}[{shape.Rank}]";

    public string GetByReferenceType(string elementType) => elementType + "&";

    public string GetFunctionPointerType(MethodSignature<string> signature) => Name(signature);

    public string GetGenericInstantiation(string genericType, ImmutableArray<string> typeArguments) => $"{genericType}<{string.Join(",", typeArguments)}>";

    public string GetGenericMethodParameter(object? genericContext, int index) => "!!" + index;

    public string GetGenericTypeParameter(object? genericContext, int index) => "!" + index;

    public string GetModifiedType(string modifier, string unmodifiedType, bool isRequired) => $"{unmodifiedType} {modifier}";

    public string GetPinnedType(string elementType) => elementType + " pinned";

    public string GetPointerType(string elementType) => elementType + "*";

    public string GetPrimitiveType(PrimitiveTypeCode typeCode) => typeCode.ToString();

    public string GetSZArrayType(string elementType) => elementType + "[]";

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte rawTypeKind) => Name(handle);

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte rawTypeKind) => Name(handle);

    public string GetTypeFromSpecification(MetadataReader reader, object? genericContext, TypeSpecificationHandle handle, byte rawTypeKind) => Name(handle);

    private static string Name(MethodSignature<string> signature) =>
        $"{signature.Header.RawValue} {signature.GenericParameterCount}({string.Join(",", signature.ParameterTypes)}){signature.ReturnType}";

    private string Name(Handle handle) => handle.IsNil ? "" : handle.Kind switch
    {
        HandleKind.String => Serial.Replace(metadata.GetString((StringHandle)handle), ""),
        HandleKind.UserString => string.Join(",", metadata.GetUserString((UserStringHandle)handle).Select(unit => (int)unit)),
        HandleKind.AssemblyReference => Name(metadata.GetAssemblyReference((AssemblyReferenceHandle)handle).Name),
        HandleKind.TypeDefinition when metadata.GetTypeDefinition((TypeDefinitionHandle)handle) is var type =>
            $"{Name(type.GetDeclaringType())}/{Name(type.Namespace)}.{Name(type.Name)}",
        HandleKind.TypeReference when metadata.GetTypeReference((TypeReferenceHandle)handle) is var type =>
            $"{Name(type.ResolutionScope)}/{Name(type.Namespace)}.{Name(type.Name)}",
        HandleKind.TypeSpecification => metadata.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, null),
        HandleKind.FieldDefinition when metadata.GetFieldDefinition((FieldDefinitionHandle)handle) is var field =>
            $"{Name(field.GetDeclaringType())}::{Name(field.Name)}",
        HandleKind.MethodDefinition when metadata.GetMethodDefinition((MethodDefinitionHandle)handle) is var method =>
            $"{Name(method.GetDeclaringType())}::{Name(method.Name)} {Name(method.DecodeSignature(this, null))}",
        HandleKind.MemberReference when metadata.GetMemberReference((MemberReferenceHandle)handle) is var member =>
            $"{Name(member.Parent)}::{Name(member.Name)} {(member.GetKind() == MemberReferenceKind.Method ? Name(member.DecodeMethodSignature(this, null)) : "")}",
        HandleKind.MethodSpecification when metadata.GetMethodSpecification((MethodSpecificationHandle)handle) is var method =>
            GetGenericInstantiation(Name(method.Method), method.DecodeSignature(this, null)),
        HandleKind.StandaloneSignature when metadata.GetStandaloneSignature((StandaloneSignatureHandle)handle) is var signature =>
            signature.GetKind() == StandaloneSignatureKind.Method
                ? Name(signature.DecodeMethodSignature(this, null))
                : string.Join(",", signature.DecodeLocalSignature(this, null)),
        _ => $"{handle.Kind} {MetadataTokens.GetToken(handle)}",
    };
}

namespace System.Runtime.CompilerServices;

/// <summary>Records need this, and .NET Standard lacks it.</summary>
internal static class IsExternalInit;

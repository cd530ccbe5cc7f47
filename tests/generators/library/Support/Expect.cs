namespace Allele.Generators.Testing.Tests;

internal static class Expect
{
    public static string FailureOf(Action check) => Assert.Throws<GeneratorAssertionException>(check).Message;

    public static async Task<string> FailureOfAsync(Func<Task> check) =>
        (await Assert.ThrowsAsync<GeneratorAssertionException>(check)).Message;

    public static void Fails(Action check, params string[] lines) =>
        Assert.Equal(string.Join('\n', lines), FailureOf(check));

    public static async Task FailsAsync(Func<Task> check, params string[] lines) =>
        Assert.Equal(string.Join('\n', lines), await FailureOfAsync(check));

    public static void RejectsNull(string parameter, Action call) =>
        Assert.Throws<ArgumentNullException>(parameter, call);

    public static void Rejects(string parameter, Action call, string reason = "") =>
        Assert.StartsWith(reason, Assert.Throws<ArgumentException>(parameter, call).Message, StringComparison.Ordinal);
}

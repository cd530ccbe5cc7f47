using System.Runtime.InteropServices;
using Allele.FlatTree;

namespace Allele.Compiler;

/// <summary>Takes a sample through every request while the user's build runs, so that Roslyn's code is loaded and ready.</summary>
internal static class WarmUp
{
    public static void Start(string sample) => Task.Run(() =>
    {
        var output = Path.Combine(Path.GetTempPath(), "WarmUp.dll");
        var project = new Project(RuntimeEnvironment.GetRuntimeDirectory(),
        [
            sample, "/target:library", "/debug:portable", "/deterministic", "/nullable:enable", $"/out:{output}",
            $"/reference:{typeof(object).Assembly.Location}",
        ]);
        project.Read([0]);
        var text = project.Sources[0].ToString();
        var variant = new Variant(project, [(0, text)]);
        variant.Examine(new Probe(0, 0, text.Length, 0, 0));
        variant.Emit("", output);
    });
}

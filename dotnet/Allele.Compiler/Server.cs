using Allele.FlatTree;
using Microsoft.CodeAnalysis;

namespace Allele.Compiler;

/// <summary>Answers the requests of src/compiler/adapter.c, about one project at a time. All offsets count UTF-8 bytes.</summary>
internal static class Server
{
    public static void Serve()
    {
        var wire = new Wire();
        Project project = null!;
        while (true)
        {
            switch (wire.ReadText())
            {
                case "warm":
                    WarmUp.Start(wire.ReadText());
                    break;
                case "open":
                    project = new Project(wire.ReadText(), wire.ReadList(wire.ReadText));
                    wire.Reply.WriteList(project.Sources, source =>
                    {
                        wire.Reply.WriteText(source.FilePath);
                        wire.Reply.WriteText(source.ToString());
                    });
                    break;
                case "read":
                    wire.Reply.WriteList(project.Read(wire.ReadList(wire.ReadInt)), wire.Reply.WriteBytes);
                    break;
                case "check":
                    Check(wire, project);
                    break;
                case "emit":
                    Emit(wire, project);
                    break;
                case var unknown:
                    throw new InvalidDataException($"Unknown request '{unknown}'.");
            }

            wire.Send();
        }
    }

    private static void Check(Wire wire, Project project)
    {
        var variants = wire.ReadList(() => (
            Files: ReadFiles(wire),
            Probes: wire.ReadList(() => new Probe(wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt()))));
        var findings = variants.AsParallel().AsOrdered()
            .Select(variant => (Edited: new Variant(project, variant.Files), variant.Probes)).ToArray()
            .SelectMany(variant => variant.Probes.Select(probe => (variant.Edited, probe))).ToArray();
        var answers = new Finding[findings.Length];
        Parallel.For(0, answers.Length, i => answers[i] = findings[i].Edited.Examine(findings[i].probe));
        wire.Reply.WriteList(answers, answer =>
        {
            wire.Reply.WriteText(answer.Error is null ? "" : Describe(answer.Error));
            wire.Reply.WriteText(answer.Type);
            wire.Reply.Write(answer.IsConstant ? 1 : 0);
        });
    }

    private static void Emit(Wire wire, Project project)
    {
        var variant = new Variant(project, ReadFiles(wire));
        wire.Reply.WriteList(variant.Emit(wire.ReadText(), wire.ReadText()), error =>
        {
            var (file, offset) = variant.Locate(error);
            wire.Reply.Write(file);
            wire.Reply.Write(offset);
            wire.Reply.WriteText(error.ToString());
        });
    }

    private static (int, string)[] ReadFiles(Wire wire) => wire.ReadList(() => (wire.ReadInt(), wire.ReadText()));

    private static string Describe(Diagnostic error) => $"{error.Id}: {error.GetMessage()}";
}

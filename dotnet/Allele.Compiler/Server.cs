using Allele.FlatTree;
using Microsoft.CodeAnalysis;

namespace Allele.Compiler;

/// <summary>Answers the requests of src/compiler/adapter.c. All offsets count UTF-8 bytes.</summary>
internal static class Server
{
    public static void Serve()
    {
        var wire = new Wire();
        var projects = new Dictionary<string, Project>();
        Project project = null!;
        Rebuild rebuild = null!;
        while (true)
        {
            switch (wire.ReadText())
            {
                case "warm":
                    WarmUp.Start(wire.ReadText());
                    break;
                case "open":
                    project = ReadProject(wire, projects);
                    projects = projects.Where(entry => entry.Value == project).ToDictionary();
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
                case "digest":
                    wire.Reply.WriteList(
                        [.. ReadVariants(wire, project).AsParallel().AsOrdered().SelectMany(variant => variant.Edited.Digest(variant.Probes))],
                        wire.Reply.WriteText);
                    break;
                case "rebuild":
                    rebuild = new(ReadProject(wire, projects), wire.ReadText(), wire.ReadText(), wire.ReadList(wire.ReadText));
                    wire.Reply.WriteText(Describe(rebuild.Error));
                    wire.Reply.WriteText(rebuild.DigestOfGeneratedCode());
                    break;
                case "surface":
                    wire.Reply.WriteText(rebuild.DigestOfSurface());
                    break;
                case "write":
                    wire.Reply.WriteText(Describe(rebuild.Write(wire.ReadText())));
                    break;
                case "http":
                    Http.Exchange(wire);
                    break;
                case var unknown:
                    throw new InvalidDataException($"Unknown request '{unknown}'.");
            }

            wire.Send();
        }
    }

    private static Project ReadProject(Wire wire, Dictionary<string, Project> known)
    {
        var folder = wire.ReadText();
        var arguments = wire.ReadList(wire.ReadText);
        var key = folder + string.Join("\n", arguments);
        return known.TryGetValue(key, out var project) ? project : known[key] = new Project(folder, arguments);
    }

    private static (Variant Edited, Probe[] Probes)[] ReadVariants(Wire wire, Project project) =>
    [
        .. wire.ReadList(() => (
                Files: ReadFiles(wire),
                Probes: wire.ReadList(() => new Probe(wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt()))))
            .AsParallel().AsOrdered().Select(variant => (new Variant(project, variant.Files), variant.Probes)),
    ];

    private static void Check(Wire wire, Project project)
    {
        var findings = ReadVariants(wire, project).SelectMany(variant => variant.Probes.Select(probe => (variant.Edited, probe))).ToArray();
        var answers = new Finding[findings.Length];
        Parallel.For(0, answers.Length, i => answers[i] = findings[i].Edited.Examine(findings[i].probe));
        wire.Reply.WriteList(answers, answer =>
        {
            wire.Reply.WriteText(Describe(answer.Error));
            wire.Reply.WriteText(answer.Type);
            wire.Reply.Write(answer.Constant is null ? 0 : 1);
            wire.Reply.WriteText(answer.Constant ?? "");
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

    private static string Describe(Diagnostic? error) => error is null ? "" : $"{error.Id}: {error.GetMessage()}";
}

using Allele.FlatTree;
using Microsoft.Win32.SafeHandles;

namespace Allele.Compiler;

/// <summary>Answers the requests of src/compiler/adapter.c and src/scan/subject.c. All offsets count UTF-8 bytes.</summary>
internal static class Server
{
    public static void Serve()
    {
        var socket = new FileStream(new SafeFileHandle(3, ownsHandle: false), FileAccess.ReadWrite, bufferSize: 0);
        var wire = new Wire(socket, socket);
        var projects = new Dictionary<string, Project>();
        Project project = null!;
        Rebuild rebuild = null!;
        Subject subject = null!;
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
                case "forget":
                    projects.Clear();
                    break;
                case "read":
                    wire.Reply.WriteList(project.Read(wire.ReadList(wire.ReadInt)), wire.Reply.WriteBytes);
                    break;
                case "check":
                    Edits.Check(wire, files => new Variant(project, files));
                    break;
                case "emit":
                    Emit(wire, project);
                    break;
                case "digest":
                    wire.Reply.WriteList(
                        [.. Edits.ReadVariants(wire, files => new Variant(project, files)).AsParallel().AsOrdered().SelectMany(variant => variant.Edited.Digest(variant.Probes))],
                        wire.Reply.WriteText);
                    break;
                case "rebuild":
                    rebuild = new(ReadProject(wire, projects), wire.ReadText(), wire.ReadText(), wire.ReadList(wire.ReadText));
                    wire.Reply.WriteText(Edits.Describe(rebuild.Error));
                    wire.Reply.WriteText(rebuild.DigestOfGeneratedCode());
                    break;
                case "surface":
                    wire.Reply.WriteText(rebuild.DigestOfSurface());
                    break;
                case "write":
                    wire.Reply.WriteText(Edits.Describe(rebuild.Write(wire.ReadText())));
                    break;
                case "sources":
                    (subject = new(project.Complete, new())).WriteSources(wire);
                    break;
                case "outlines":
                    subject.WriteOutlines(wire);
                    break;
                case "trees":
                    subject.WriteTrees(wire);
                    break;
                case "weigh":
                    new Severities(project).Weigh(wire, subject);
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

    private static void Emit(Wire wire, Project project)
    {
        var variant = new Variant(project, Edits.ReadFiles(wire));
        wire.Reply.WriteList(variant.Emit(wire.ReadText(), wire.ReadText()), error =>
        {
            var (file, offset) = variant.Locate(error);
            wire.Reply.Write(file);
            wire.Reply.Write(offset);
            wire.Reply.WriteText(error.ToString());
        });
    }
}

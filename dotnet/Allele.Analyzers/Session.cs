using System.Collections.Concurrent;
using System.ComponentModel;
using System.Diagnostics;
using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Analyzers;

/// <summary>Starts the helper, and answers the requests of src/scan/helper.c until it reports.</summary>
internal sealed class Session(
    Compilation compilation, ConcurrentDictionary<SyntaxTree, SemanticModel> models, AnalyzerOptions options, CancellationToken cancellation)
{
    public static readonly DiagnosticDescriptor Failure = Rules.Rule("ALLELE001", DiagnosticSeverity.Warning, "The scan's helper program did not run");

    private readonly Subject subject = new(compilation, models, cancellation);

    public static string Property(AnalyzerOptions options, string name) =>
        options.AnalyzerConfigOptionsProvider.GlobalOptions.TryGetValue("build_property." + name, out var value)
            ? value.Replace("|h", "#").Replace("|s", ";")
            : "";

    /// <param name="focus">The only file to report on, if not null.</param>
    public Diagnostic[] Run(bool isBuild, SyntaxTree? focus)
    {
        var path = Property(options, "AlleleHelperPath");
        using var helper = new Process();
        helper.StartInfo = new(path, "scan-helper")
        {
            UseShellExecute = false,
            CreateNoWindow = true,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        try
        {
            helper.Start();
        }
        catch (Win32Exception failure)
        {
            return Fail(File.Exists(path) ? $"{path} does not start: {failure.Message}" : $"{path} does not exist; the package may have none for this platform.");
        }

        var complaint = helper.StandardError.ReadToEndAsync();
        using var stop = cancellation.Register(() => End(helper));
        try
        {
            return Serve(new Wire(helper.StandardOutput.BaseStream, helper.StandardInput.BaseStream), isBuild, focus);
        }
        catch (Exception failure) when (failure is not OperationCanceledException)
        {
            cancellation.ThrowIfCancellationRequested();
            End(helper);
            var said = complaint.Wait(TimeSpan.FromSeconds(1)) ? complaint.Result.Trim().Replace('\n', ' ') : "";
            return Fail($"{path} stopped unexpectedly. {(said == "" ? failure.GetBaseException().Message : said)}");
        }
        finally
        {
            End(helper);
        }
    }

    private static Diagnostic[] Fail(string cause) =>
    [
        Diagnostic.Create(Failure, Location.None, $"This project was not scanned for untested code. The helper {cause} "
            + "Set AlleleHelper to the path of a working allele, or FrameShiftEnabled to false."),
    ];

    private static void End(Process helper)
    {
        try
        {
            helper.Kill();
        }
        catch (Exception failure) when (failure is InvalidOperationException or Win32Exception)
        {
            // It has ended by itself.
        }
    }

    private static SyntaxTree Parse(string text, SyntaxTree original) =>
        CSharpSyntaxTree.ParseText(text, (CSharpParseOptions)original.Options, original.FilePath);

    /// <summary>Whether any setting makes a warning or an error of one, even if another setting overrules that.</summary>
    private bool MayRaiseInfos()
    {
        static bool IsRaised(ReportDiagnostic severity) => severity is ReportDiagnostic.Warn or ReportDiagnostic.Error;
        var configs = compilation.Options.SyntaxTreeOptionsProvider;
        return Rules.All.Where(rule => rule.DefaultSeverity == DiagnosticSeverity.Info).Any(rule =>
                (compilation.Options.SpecificDiagnosticOptions.TryGetValue(rule.Id, out var severity) && IsRaised(severity))
                || (configs?.TryGetGlobalDiagnosticValue(rule.Id, cancellation, out severity) == true && IsRaised(severity))
                || subject.Sources.Any(tree => configs?.TryGetDiagnosticValue(tree, rule.Id, cancellation, out severity) == true && IsRaised(severity)))
            || subject.Sources.Select(options.AnalyzerConfigOptionsProvider.GetOptions).Any(settings =>
                Rules.BulkKeys.Any(key => settings.TryGetValue(key, out var value) && value.ToLowerInvariant() is "warning" or "error"));
    }

    private Diagnostic[] Serve(Wire wire, bool isBuild, SyntaxTree? focus)
    {
        for (; ; wire.Send())
        {
            switch (wire.ReadText())
            {
                case "start":
                    wire.Reply.WriteList(wire.ReadList(() => Property(options, wire.ReadText())), wire.Reply.WriteText);
                    wire.Reply.Write(isBuild ? 1 : 0);
                    wire.Reply.Write(MayRaiseInfos() ? 1 : 0);
                    wire.Reply.Write(Array.IndexOf(subject.Sources, focus));
                    wire.Reply.WriteList(options.AdditionalFiles, file => wire.Reply.WriteText(file.Path));
                    wire.Reply.WriteList([.. compilation.ReferencedAssemblyNames.Select(assembly => assembly.Name)], wire.Reply.WriteText);
                    break;
                case "text":
                    wire.Reply.WriteText(options.AdditionalFiles[wire.ReadInt()].GetText(cancellation)?.ToString() ?? "");
                    break;
                case "sources":
                    subject.WriteSources(wire);
                    break;
                case "outlines":
                    subject.WriteOutlines(wire);
                    break;
                case "narrow":
                    subject.Narrow(wire);
                    break;
                case "trees":
                    subject.WriteTrees(wire);
                    break;
                case "check":
                    Edits.Check(wire, files => new(() => compilation, subject.Sources, files, Parse), cancellation);
                    break;
                case "report":
                    return subject.ReadNotices(wire, Rules.Find);
                default:
                    throw new InvalidDataException("It may be another version of allele.");
            }
        }
    }
}

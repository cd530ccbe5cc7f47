using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing;

/// <summary>A test's input as the solution that a code fix needs.</summary>
internal sealed class TestWorkspace : IDisposable
{
    // Roslyn applies a file of this name to the whole project.
    private const string GlobalConfig = ".globalconfig";

    private readonly AdhocWorkspace workspace = new();

    public TestWorkspace(string source, GeneratorTestOptions? options)
    {
        Input = TestProject.Create(source, options);
        Compilation compilation = Input.Compilation;
        Solution = workspace.CurrentSolution.AddProject(ProjectInfo.Create(
            ProjectId,
            VersionStamp.Default,
            Input.Options.AssemblyName,
            Input.Options.AssemblyName,
            LanguageNames.CSharp,
            compilationOptions: compilation.Options,
            parseOptions: Compilations.ParseOptions(Input.Options),
            documents: compilation.SyntaxTrees.Select(tree => Document(tree.FilePath, tree.GetText())),
            metadataReferences: compilation.References,
            additionalDocuments: Input.AdditionalTexts.Select(file => Document(file.Path, file.GetText()!))));

        // A provider reads options from its project, which takes them only from a file with an absolute path.
        IEnumerable<string> settings = Input.Options.GlobalOptions.Select(option => $"{option.Key} = {option.Value}");
        Solution = Solution.AddAnalyzerConfigDocument(
            DocumentId.CreateNewId(ProjectId),
            GlobalConfig,
            SourceText.From(string.Join('\n', settings)),
            filePath: Path.GetFullPath(GlobalConfig));
    }

    public TestProject Input { get; }

    public ProjectId ProjectId { get; } = ProjectId.CreateNewId();

    public Solution Solution { get; }

    public void Dispose() => workspace.Dispose();

    private DocumentInfo Document(string path, SourceText text) => DocumentInfo.Create(
        DocumentId.CreateNewId(ProjectId),
        Path.GetFileName(path),
        loader: TextLoader.From(TextAndVersion.Create(text, VersionStamp.Default)),
        filePath: path);
}

using System.Diagnostics;

namespace Shop;

public static class Housekeeping
{
    public static void ClearCache(string home) => Directory.Delete(Path.Combine(home, "cache"), recursive: true); //? "cache" => "" : none ;; true => false : killed

    public static string Target(bool isDraft, string draft, string original) => isDraft ? draft : original; //? isDraft ? draft : original => false ? draft : original : none ;; isDraft ? draft : original => true ? draft : original : survived

    public static string ShellTarget(bool isDraft, string draft, string original) => isDraft ? draft : original;

    public static string Index(int pages) => $"{pages + 1} pages"; //? pages + 1 => pages - 1 : survived

    public static int StartHelpers(List<Process> helpers)
    {
        for (var i = 0; i != 2; i++) //? i++ => i-- : killed
        {
            helpers.Add(Process.Start("sleep", ["600"])!);
        }
        return helpers.Count;
    }
}

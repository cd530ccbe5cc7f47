using System;
using System.IO;

namespace Shop.Tests;

internal static class Helpers
{
    public static int Read(string path) => int.Parse(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, path)));
}

// Prints the compiler's errors for a folder of scripts. Unity's published source does not build,
// but its declarations are enough to resolve every name, overload and conversion.
using System;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

var runtime = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "*.dll")
    .Select(file => (MetadataReference)MetadataReference.CreateFromFile(file)).ToArray();

CSharpCompilation Read(string name, string folder, LanguageVersion version) => CSharpCompilation.Create(
    name,
    Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories).Select(file =>
        CSharpSyntaxTree.ParseText(File.ReadAllText(file), new CSharpParseOptions(version), file)),
    runtime,
    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

var unity = Read("Unity", args[0], LanguageVersion.Latest).ToMetadataReference();
foreach (var each in Read("Ours", args[1], LanguageVersion.CSharp9).AddReferences(unity).GetDiagnostics())
    if (each.Severity >= DiagnosticSeverity.Warning) Console.WriteLine(each);

// Runs each public method of each class whose name ends in Tests, from the project's root.
using System.Reflection;

MethodInfo[] tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
int failed = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException exception)
    {
        Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name} failed: {exception.InnerException}");
        failed++;
    }
}
GC.Collect();
GC.WaitForPendingFinalizers();
Directory.Delete(Folder, recursive: true);
Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
return failed == 0 && tests.Length > 0 ? 0 : 1;

using System.Reflection;
using Microsoft.Testing.Platform.Builder;
using Microsoft.Testing.Platform.Capabilities.TestFramework;
using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Extensions.TestFramework;
using Microsoft.Testing.Platform.Requests;
using Microsoft.Testing.Platform.TestHost;
using CapabilitiesFactory = System.Func<
    System.IServiceProvider,
    Microsoft.Testing.Platform.Capabilities.TestFramework.ITestFrameworkCapabilities>;
using FrameworkFactory = System.Func<
    Microsoft.Testing.Platform.Capabilities.TestFramework.ITestFrameworkCapabilities,
    System.IServiceProvider,
    Microsoft.Testing.Platform.Extensions.TestFramework.ITestFramework>;

namespace Allele.Host.Platform;

/// <summary>
/// The user's test application, started once and left waiting in its first request for good: this class takes the
/// place of the test framework, and never answers. The platform's set-up thus lies before the snapshot, and its
/// reports are never written. Each command then gets a new instance of the real framework, as in the platform's
/// server mode, and a message bus of our own, since the platform's delivers late.
/// </summary>
internal sealed class Application : ITestFramework
{
    private const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    private readonly TaskCompletionSource<ExecutionContext?> waiting = new();
    private readonly Bus bus = new();
    private Func<ITestFramework> createFramework = null!;
    private IServiceProvider services = null!;
    private CreateTestSessionContext opening = null!;
    private CloseTestSessionContext closing = null!;
    private ExecuteRequestContext first = null!;

    public string Uid => "allele";

    public string Version => "1.0.0";

    public string DisplayName => Uid;

    public string Description => "Runs tests for allele";

    public TestSessionContext Session => first.Request.Session;

    /// <summary>The platform's own filter for a run of everything.</summary>
    public ITestExecutionFilter Everything => ((TestExecutionRequest)first.Request).Filter;

    public static Application Start(Assembly tests, string[] arguments)
    {
        var self = new Application();
        var run = Task.Run(() => self.RunAsync(tests, arguments));
        if (Task.WaitAny(self.waiting.Task, run) == 1)
        {
            throw new InvalidOperationException($"the test application ended early, with code {run.Result}");
        }
        if (self.waiting.Task.Result is { } context)
        {
            ExecutionContext.Restore(context);
        }
        return self;
    }

    /// <summary>Carries out one request in a session of its own. Returns why the session failed, if it did.</summary>
    public async Task<string?> ServeAsync(
        IRequest request, Action<TestNodeUpdateMessage, TestNodeStateProperty> receive)
    {
        bus.Connect(receive);
        var framework = createFramework();
        var opened = await framework.CreateTestSessionAsync(opening);
        if (!opened.IsSuccess)
        {
            return opened.ErrorMessage ?? "the test session did not start";
        }
        var completion = new Completion();
        var context = new ExecuteRequestContext(request, bus, completion, first.CancellationToken);
        await framework.ExecuteRequestAsync(context);
        await completion.Task;
        var closed = await framework.CloseTestSessionAsync(closing);
        if (framework is IAsyncDisposable later)
        {
            await later.DisposeAsync();
        }
        else
        {
            (framework as IDisposable)?.Dispose();
        }
        return closed.IsSuccess ? null : closed.ErrorMessage ?? "the test session failed";
    }

    public Task<bool> IsEnabledAsync() => Task.FromResult(true);

    public Task<CreateTestSessionResult> CreateTestSessionAsync(CreateTestSessionContext context)
    {
        opening = context;
        // Its constructor is internal and differs between versions, but always takes what the opening context has.
        var constructor = typeof(CloseTestSessionContext).GetConstructors(Hidden | BindingFlags.Public)[0];
        var properties = context.GetType().GetProperties(Hidden | BindingFlags.Public);
        closing = (CloseTestSessionContext)constructor.Invoke(Array.ConvertAll(
            constructor.GetParameters(),
            wanted => Array.Find(properties, held => held.PropertyType == wanted.ParameterType)?.GetValue(context)));
        return Task.FromResult(new CreateTestSessionResult { IsSuccess = true });
    }

    public Task ExecuteRequestAsync(ExecuteRequestContext context)
    {
        first = context;
        // MSTest ignores a request's bus and asks the services for one. They answer with the first that they hold.
        var held = Array.Find(services.GetType().GetFields(Hidden), field => field.FieldType == typeof(List<object>));
        (held?.GetValue(services) as List<object>)?.Insert(0, bus);
        waiting.SetResult(ExecutionContext.Capture());
        return Task.CompletedTask;
    }

    public Task<CloseTestSessionResult> CloseTestSessionAsync(CloseTestSessionContext context) =>
        Task.FromResult(new CloseTestSessionResult { IsSuccess = true });

    private static MethodInfo FindRegistration(Assembly tests) =>
        tests.GetTypes()
            .Where(type => type.Name == "SelfRegisteredExtensions")
            .Select(type => type.GetMethod("AddSelfRegisteredExtensions"))
            .FirstOrDefault()
        ?? throw new InvalidOperationException($"{tests.GetName().Name} has no SelfRegisteredExtensions class");

    // A builder refuses a second framework. Extensions cast it to its own class, so it cannot be wrapped either.
    private static TFactory Unregister<TFactory>(ITestApplicationBuilder builder)
    {
        var field = Array.Find(builder.GetType().GetFields(Hidden), field => field.FieldType == typeof(TFactory));
        if (field?.GetValue(builder) is not TFactory factory)
        {
            throw new InvalidOperationException("the test application registers no test framework");
        }
        field.SetValue(builder, null);
        return factory;
    }

    private async Task<int> RunAsync(Assembly tests, string[] arguments)
    {
        var builder = await TestApplication.CreateBuilderAsync(arguments);
        FindRegistration(tests).Invoke(null, [builder, arguments]);
        var real = Unregister<FrameworkFactory>(builder);
        builder.RegisterTestFramework(Unregister<CapabilitiesFactory>(builder), (capabilities, provider) =>
        {
            services = provider;
            createFramework = () => real(capabilities, services);
            return this;
        });
        using var application = await builder.BuildAsync();
        return await application.RunAsync();
    }

    private sealed class Completion : TaskCompletionSource, IExecuteRequestCompletionNotifier
    {
        public void Complete() => TrySetResult();
    }
}

using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Messages;

namespace Allele.Host.Platform;

/// <summary>Delivers news of tests one piece at a time, before the framework goes on.</summary>
internal sealed class Bus : IMessageBus
{
    private readonly object gate = new();
    private Action<TestNode, TestNodeStateProperty>? receive;
    private string? running;
    private TaskCompletionSource? ended;

    public void Connect(Action<TestNode, TestNodeStateProperty> receiver)
    {
        receive = receiver;
        running = null;
    }

    public async Task PublishAsync(IDataProducer dataProducer, IData data)
    {
        if (data is TestNodeUpdateMessage { TestNode: var node } && node.Properties.SingleOrDefault<TestNodeStateProperty>() is { } state)
        {
            // TUnit's limit on parallel tests does not count [NotInParallel] ones, so a test may have to wait its turn.
            var takesTurns = dataProducer.Uid == "TUnitExtension";
            while (TryDeliver(node, state, takesTurns) is { } turn)
            {
                await turn.ConfigureAwait(false);
            }
        }
    }

    /// <summary>Returns null, or what to wait for before trying again.</summary>
    private Task? TryDeliver(TestNode node, TestNodeStateProperty state, bool takesTurns)
    {
        lock (gate)
        {
            var starts = state is InProgressTestNodeStateProperty;
            if (starts && takesTurns && running != null && running != node.Uid.Value)
            {
                return (ended ??= new(TaskCreationOptions.RunContinuationsAsynchronously)).Task;
            }
            receive?.Invoke(node, state);
            if (starts)
            {
                running = node.Uid.Value;
            }
            else if (running == node.Uid.Value)
            {
                running = null;
                ended?.SetResult();
                ended = null;
            }
            return null;
        }
    }
}

using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Messages;

namespace Allele.Host.Platform;

/// <summary>Delivers news of tests one piece at a time, before the framework goes on.</summary>
internal sealed class Bus : IMessageBus
{
    private readonly object gate = new();
    private Action<TestNodeUpdateMessage, TestNodeStateProperty>? receive;
    private string? running;
    private TaskCompletionSource? ended;

    public void Connect(Action<TestNodeUpdateMessage, TestNodeStateProperty> receiver)
    {
        receive = receiver;
        running = null;
    }

    public async Task PublishAsync(IDataProducer dataProducer, IData data)
    {
        if (data is not TestNodeUpdateMessage update
            || update.TestNode.Properties.SingleOrDefault<TestNodeStateProperty>() is not { } state)
        {
            return;
        }
        var isTUnit = dataProducer.Uid == "TUnitExtension";
        // The stand-in for rows that are made late is in progress for the whole run. Its rows speak for it.
        if (isTUnit && state is InProgressTestNodeStateProperty
            && update.TestNode.Uid.Value.EndsWith("_Deferred", StringComparison.Ordinal))
        {
            return;
        }
        // TUnit's limit on parallel tests does not count [NotInParallel] ones, so a test may have to wait its turn.
        while (TryDeliver(update, state, takesTurns: isTUnit) is { } turn)
        {
            await turn.ConfigureAwait(false);
        }
    }

    /// <summary>Returns null, or what to wait for before trying again.</summary>
    private Task? TryDeliver(TestNodeUpdateMessage update, TestNodeStateProperty state, bool takesTurns)
    {
        lock (gate)
        {
            var uid = update.TestNode.Uid.Value;
            var starts = state is InProgressTestNodeStateProperty;
            if (starts && takesTurns && running != null && running != uid)
            {
                return (ended ??= new(TaskCreationOptions.RunContinuationsAsynchronously)).Task;
            }
            receive?.Invoke(update, state);
            if (starts)
            {
                running = uid;
            }
            else if (running == uid)
            {
                running = null;
                ended?.SetResult();
                ended = null;
            }
            return null;
        }
    }
}

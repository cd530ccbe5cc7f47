using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Messages;

namespace Allele.Host.Platform;

/// <summary>Delivers news of a test on the thread that publishes it.</summary>
internal sealed class Bus(Action<TestNode, TestNodeStateProperty> receive) : IMessageBus
{
    public Task PublishAsync(IDataProducer dataProducer, IData data)
    {
        if (data is TestNodeUpdateMessage { TestNode: var node } && node.Properties.SingleOrDefault<TestNodeStateProperty>() is { } state)
        {
            receive(node, state);
        }
        return Task.CompletedTask;
    }
}

using System.Collections.Concurrent;

namespace Shop;

public sealed class Courier
{
    private readonly BlockingCollection<(int Weight, TaskCompletionSource<int> Price)> parcels = new();

    public Courier(int basePrice)
    {
        new Thread(() => Work(basePrice)) { IsBackground = true }.Start();
    }

    public Task<int> Quote(int weight)
    {
        var price = new TaskCompletionSource<int>();
        return parcels.TryAdd((weight, price)) ? price.Task : throw new InvalidOperationException();
    }

    private void Work(int basePrice)
    {
        var fee = basePrice + 1; //? basePrice + 1 => basePrice - 1 : killed
        foreach (var (weight, price) in parcels.GetConsumingEnumerable())
        {
            _ = price.TrySetResult(fee * weight); //? fee * weight => fee / weight : killed
        }
    }
}

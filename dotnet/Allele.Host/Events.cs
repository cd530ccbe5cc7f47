using System.Globalization;

namespace Allele.Host;

/// <summary>Turns what a driver sees during one run into events.</summary>
public sealed class Events
{
    /// <summary>Stands for a test when no listed one is to blame.</summary>
    public const int NoTest = -1;
    private const int LongestMessage = 2000;

    private readonly Session session;
    private readonly Channel channel;
    private readonly bool step;
    private readonly Kept? kept;
    private readonly object gate = new();
    private int running = NoTest;
    private string? failure;
    private bool closed;

    internal Events(Session session, Channel channel, bool step, Kept? kept)
    {
        this.session = session;
        this.channel = channel;
        this.step = step;
        this.kept = kept;
    }

    public void Start(int test)
    {
        lock (gate)
        {
            if (test == NoTest)
            {
                return;
            }
            SendHeldFailure();
            running = test;
            SendAbout("start\t", test);
        }
    }

    /// <summary>
    /// Something failed. When stepping, a running test's failure is held until its end, so that the rest of it is
    /// counted as its own. Otherwise this never returns, which is the one way to stop every framework at once.
    /// </summary>
    public void Fail(int test, string? message)
    {
        lock (gate)
        {
            message ??= "";
            if (step && test == running && test != NoTest)
            {
                failure ??= message;
                return;
            }
            SendFailure(test, message);
            if (!step && !closed)
            {
                session.Abandon();
            }
        }
    }

    /// <summary>All of a test has run. Call this after <see cref="Fail"/> too.</summary>
    public void End(int test, bool skipped)
    {
        lock (gate)
        {
            if (test == NoTest)
            {
                return;
            }
            if (test != running || !SendHeldFailure())
            {
                SendAbout(skipped ? "skip\t" : "pass\t", test);
            }
            running = test == running ? NoTest : running;
        }
    }

    /// <summary>Ends a test, started or not, with a failure.</summary>
    public void EndFailed(int test, string? message)
    {
        lock (gate)
        {
            Fail(test, message);
            if (test == running)
            {
                End(test, false);
            }
        }
    }

    /// <summary>After this, a straggling thread cannot write into the replies to another command.</summary>
    internal void Close()
    {
        lock (gate)
        {
            SendHeldFailure();
            closed = true;
        }
    }

    private bool SendHeldFailure()
    {
        if (failure is not { } message)
        {
            return false;
        }
        failure = null;
        SendFailure(running, message);
        return true;
    }

    private void SendFailure(int test, string message)
    {
        // Not the current culture, which a test may have changed: its minus sign can be another character.
        var number = Number(test).ToString(CultureInfo.InvariantCulture);
        Send("fail\t" + number + "\t" + Channel.Field(message[..Math.Min(message.Length, LongestMessage)]));
    }

    // A test that was filtered out has no number, but TUnit still runs it if another depends on it.
    private int Number(int test) => kept?.FromDriver(test) ?? test;

    private void SendAbout(string word, int test)
    {
        if (Number(test) is not NoTest and var number)
        {
            Send(word + number);
        }
    }

    private void Send(string line)
    {
        if (closed)
        {
            return;
        }
        channel.Send(line);
        if (step)
        {
            channel.Receive();
        }
        session.Profile.Rotate();
    }
}

using System.Net;
using System.Net.Sockets;
using NUnit.Framework;

namespace Shop.Tests;

public class PortTests
{
    [Test]
    public void HoldsAPort()
    {
        using var socket = new Socket(AddressFamily.InterNetwork, SocketType.Dgram, ProtocolType.Udp);
        socket.Bind(new IPEndPoint(IPAddress.Loopback, int.Parse(Environment.GetEnvironmentVariable("SHOP_PORT") ?? "0")));
        Thread.Sleep(60);
        Assert.That(Prices.Postage(10), Is.EqualTo(12));
    }
}

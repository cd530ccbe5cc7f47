using System.Text;
using Allele.FlatTree;

namespace Allele.Compiler;

/// <summary>One request and its response, for src/net/http.c. Headers travel as "name: value".</summary>
internal static class Http
{
    private const int MostBodyBytes = 64 << 20;

    // A redirect would carry the caller's key to an address that the caller did not choose.
    private static readonly HttpClient Client = new(new SocketsHttpHandler { AllowAutoRedirect = false })
    {
        MaxResponseContentBufferSize = MostBodyBytes,
    };

    /// <summary>Status 0 stands for no response, and its body says why.</summary>
    public static void Exchange(Wire wire)
    {
        var (method, url, headers, json) = (wire.ReadText(), wire.ReadText(), wire.ReadList(wire.ReadText), wire.ReadText());
        var (status, replyHeaders, body) = Send(method, url, headers, json);
        wire.Reply.Write(status);
        wire.Reply.WriteList(replyHeaders, wire.Reply.WriteText);
        wire.Reply.WriteText(body);
    }

    private static (int Status, string[] Headers, string Body) Send(string method, string url, string[] headers, string json)
    {
        try
        {
            using var request = new HttpRequestMessage(new HttpMethod(method), url);
            request.Content = json.Length == 0 ? null : new StringContent(json, Encoding.UTF8, "application/json");
            foreach (var header in headers.Select(line => line.Split(": ", 2)))
            {
                request.Headers.TryAddWithoutValidation(header[0], header[1]);
            }

            using var response = Client.Send(request);
            using var body = new StreamReader(response.Content.ReadAsStream());
            return ((int)response.StatusCode, [.. response.Headers.NonValidated.Select(header => $"{header.Key}: {header.Value}")], body.ReadToEnd());
        }
        catch (Exception fault) when (fault is HttpRequestException or OperationCanceledException or IOException or UriFormatException)
        {
            return (0, [], fault.GetBaseException().Message);
        }
    }
}

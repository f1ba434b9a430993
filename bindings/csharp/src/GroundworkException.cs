using System.Diagnostics.CodeAnalysis;
using System.Text.RegularExpressions;

namespace Groundwork;

/// <summary>Why a call failed. The message reads "file:line: error: 'object': what is wrong; what to do".</summary>
[SuppressMessage("Design", "CA1032", Justification = "Only the library makes one.")]
public sealed unsafe class GroundworkException : Exception
{
    internal GroundworkException(gw_error* error)
        : base(Utf8.Read(error->text))
    {
        Status = error->status;
        Line = error->line;
        Match place = Regex.Match(Message, Line > 0 ? $"^(.+?):{Line}: error: " : "^(.+?): error: ");
        File = place.Success && !Message.StartsWith("error: ", StringComparison.Ordinal) ? place.Groups[1].Value : null;
    }

    /// <summary>The kind of fault.</summary>
    public Status Status { get; }

    /// <summary>The file that is at fault, which may be one that the source refers to; or null.</summary>
    public string? File { get; }

    /// <summary>From 1; 0 where the fault has no line.</summary>
    public int Line { get; }

    internal static Exception From(gw_error* error, Host? host) => error->status == Status.Cancelled
        ? new OperationCanceledException(Utf8.Read(error->text), host?.Cancellation ?? default)
        : new GroundworkException(error);
}

using System.ComponentModel;

namespace Shop;

public class Cart : INotifyPropertyChanged
{
    private const int Fee = 2; //? = 2 => = 3 : killed
    public const int Spare = 7; //? = 7 => = 8 : survived

    public event PropertyChangedEventHandler PropertyChanged;

    public int Count { get; set; }

    public int Total => Count * 3; //? Count * 3 => Count / 3 : killed

    public bool IsFull => Count > 9; //? Count > 9 => Count >= 9 : survived

    public int Tax() => Count + Fee; //? Count + Fee => Count - Fee : killed

    public static int DraftWeight(int count) => count * 5; //? count * 5 => count / 5 : killed

    public int Tip() => Count + 1; //? Count + 1 => Count - 1 : survived
}

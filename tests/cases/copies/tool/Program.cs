return args.Length + 40; //? args.Length + 40 => args.Length - 40 : killed

{ tries 9, moves 9, solutions 6 }
var
  n, r, k, i: integer;
  a: array[0..20] of integer;

begin
  n := 4;
  r := 2;
  k := 1;
  a[1] := 0;
  while k > 0 do
  begin
    inc(a[k]);
    if a[k] > n - r + k then
      dec(k)
    else if k = r then
    begin
      for i := 1 to r do
        write(a[i]);
      writeln
    end
    else
    begin
      inc(k);
      a[k] := a[k - 1]
    end;
  end;
end.

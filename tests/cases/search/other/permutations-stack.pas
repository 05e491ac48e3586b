{ tries 164, moves 64, solutions 24 }
var
  n, k, i: integer;
  a: array[0..20] of integer;
  u: array[0..20] of boolean;

begin
  n := 4;
  k := 1;
  while k > 0 do
  begin
    if a[k] > 0 then
      u[a[k]] := false;
    repeat
      inc(a[k])
    until (a[k] > n) or not u[a[k]];
    if a[k] > n then
    begin
      a[k] := 0;
      dec(k)
    end
    else
    begin
      u[a[k]] := true;
      if k = n then
      begin
        for i := 1 to n do
          write(a[i]:2);
        writeln
      end
      else
        inc(k);
    end;
  end
end.

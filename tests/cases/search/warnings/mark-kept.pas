var n, total: integer; used: array[1..9] of boolean;
procedure place(k: integer);
var i: integer;
begin
  if k > n then inc(total)
  else
    for i := 1 to n do
      if not used[i] then
      begin
        used[i] := true; // warns missing-undo
        place(k + 1);
      end;
end;
begin readln(n); place(1); writeln(total) end.

var n, total: integer; used: set of 1..9;
procedure place(k: integer);
var i: integer;
begin
  if k > n then inc(total)
  else
    for i := 1 to n do
      if not (i in used) then
      begin
        used := used + [i]; // warns missing-undo
        place(k + 1);
      end;
end;
begin readln(n); place(1); writeln(total) end.

var n, total, used: longint;
procedure place(k: integer);
var i: integer;
begin
  if k > n then begin inc(total); exit end;
  for i := 1 to n do
    if used and (1 shl i) = 0 then
    begin
      used := used or (1 shl i); // warns missing-undo
      place(k + 1);
    end;
end;
begin readln(n); place(1); writeln(total) end.

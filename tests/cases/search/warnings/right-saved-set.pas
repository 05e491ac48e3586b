{ Each try starts from a saved copy, so nothing is undone. }
type digits = set of 1..9;
var n, total: integer; used: digits;
procedure place(k: integer);
var i: integer; saved: digits;
begin
  if k > n then begin inc(total); exit end;
  saved := used;
  for i := 1 to n do
    if not (i in saved) then
    begin
      used := saved;
      include(used, i);
      place(k + 1);
    end;
end;
begin readln(n); place(1); writeln(total) end.

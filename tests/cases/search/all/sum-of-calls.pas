{ Calls joined by +. }
var n, m: integer;
function ways(x, y: integer): longint;
begin
  if (x > n) or (y < 1) or (y > m) then ways := 0
  else if (x = n) and (y = m) then ways := 1
  else ways := ways(x + 1, y - 2) + ways(x + 2, y - 1) + ways(x + 2, y + 1) + ways(x + 1, y + 2);
end;
begin readln(n, m); writeln(ways(1, 1)) end.

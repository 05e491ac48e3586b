const
  dx: array[1..4] of integer = (1, -1, 0, 0);
  dy: array[1..4] of integer = (0, 0, 1, -1);
var n, m: integer; route: array[1..100] of integer;
procedure go(x, y, k: integer);
var i: integer;
begin
  if (x = n) and (y = m) then halt;
  for i := 1 to 4 do
    if (x + dx[i] in [1..n]) and (y + dy[i] in [1..m]) then
    begin
      route[k] := i;
      go(x + dx[i], y + dy[i], k + 1); // warns endless-revisit
    end;
end;
begin readln(n, m); go(1, 1, 1) end.

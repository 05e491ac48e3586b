const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, tx, ty, total: integer; seen: array[1..9, 1..9] of boolean;
procedure go(x, y: integer);
var i: integer;
begin
  if (x = n) and (y = m) then inc(total);
  for i := 1 to 4 do
  begin
    tx := x + dx[i]; ty := y + dy[i];
    if (tx <= n) and (ty >= 1) and (ty <= m) and not seen[tx, ty] then
    begin
      seen[tx, ty] := true; // warns missing-undo
      go(tx, ty);
      if (tx <= n) and (ty >= 1) then seen[tx, ty] := false;
    end;
  end;
end;
begin readln(n, m); go(1, 1); writeln(total) end.

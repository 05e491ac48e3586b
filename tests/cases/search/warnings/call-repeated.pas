var n, m, total: integer;
procedure go(x, y: integer);
begin
  if (x > n) or (y < 1) or (y > m) then exit;
  if (x = n) and (y = m) then inc(total);
  go(x + 1, y - 2);
  go(x + 2, y + 1);
  go(x + 2, y + 1); // warns direction-table
  go(x + 1, y + 2);
end;
begin readln(n, m); go(1, 1); writeln(total) end.

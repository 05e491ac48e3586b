{ A local flag holds the goal, and the path is printed on the way back. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m: integer;

function go(x, y: integer): boolean;
var
  i: integer;
  ok: boolean;
begin
  ok := (x = n) and (y = m);
  i := 0;
  while (not ok) and (i < 4) do
  begin
    inc(i);
    if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= m) then
      ok := go(x + dx[i], y + dy[i]);
  end;
  if ok then
  begin
    write('(', x, ',', y, ')');
    if x > 1 then
      write('<-')
  end;
  go := ok;
end;

begin
  readln(n, m);
  if not go(1, 1) then
    writeln('NO')
end.

{ 示例作业：数组太小。 }
program horse;
const
  dx : array [1..4] of integer = (1, 2, 2, 1);
  dy : array [1..4] of integer = (-2, -1, 1, 2);
var
  n, m : integer;
  route : array [1..8] of integer;

procedure show(k : integer);
var i, x, y : integer;
begin
  x := 1; y := 1;
  for i := 1 to k do
  begin
    write('(', x, ',', y, ')->');
    x := x + dx[route[i]];
    y := y + dy[route[i]];
  end;
  writeln('(', x, ',', y, ')');
end;

procedure jump(k, x, y : integer);
var i : integer;
begin
  if (x = n) and (y = m) then
  begin
    show(k - 1);
    halt;
  end;
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= m) then
    begin
      route[k] := i;
      jump(k + 1, x + dx[i], y + dy[i]);
    end;
end;

begin
  readln(n, m);
  jump(1, 1, 1);
  writeln('NO');
end.

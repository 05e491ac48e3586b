{ 走迷宫：从左上角 (1,1) 走到右下角 (n,m)，每步走到上下左右相邻的一格。
  输入行数 n 和列数 m，再输入 n 行，0 是空地，1 是墙。例如
    4 5
    0 0 0 0 1
    0 1 1 0 0
    0 0 0 1 1
    1 1 0 0 0
  输出找到的第一条路线，每格写成 (行,列)；走不通就输出 NO。 }
program maze;

const
  maxn = 30;
  dx: array[1..4] of integer = (0, 1, 0, -1);  { 右、下、左、上 }
  dy: array[1..4] of integer = (1, 0, -1, 0);

var
  n, m, row, column: integer;
  wall: array[1..maxn, 1..maxn] of integer;
  visited: array[1..maxn, 1..maxn] of boolean;  { 这一格是不是在当前的路线上 }
  routex, routey: array[1..maxn * maxn] of integer;  { 路线上的第 k 格 }

procedure output(k: integer);
var
  step: integer;
begin
  write('(1,1)');
  for step := 2 to k do
    write('->(', routex[step], ',', routey[step], ')');
  writeln;
end;

{ 现在站在第 x 行第 y 列，这是路线上的第 k 格 }
procedure search(x, y, k: integer);
var
  i, tx, ty: integer;
begin
  routex[k] := x;
  routey[k] := y;
  if (x = n) and (y = m) then
  begin
    output(k);
    halt;
  end;
  for i := 1 to 4 do
  begin
    tx := x + dx[i];
    ty := y + dy[i];
    if (tx >= 1) and (tx <= n) and (ty >= 1) and (ty <= m) then
      if (wall[tx, ty] = 0) and not visited[tx, ty] then
      begin
        visited[tx, ty] := true;  { 做上记号，免得绕圈子 }
        search(tx, ty, k + 1);
        visited[tx, ty] := false;
      end;
  end;
end;

begin
  readln(n, m);
  for row := 1 to n do
    for column := 1 to m do
      read(wall[row, column]);
  visited[1, 1] := true;
  if wall[1, 1] = 0 then
    search(1, 1, 1);
  writeln('NO');
end.

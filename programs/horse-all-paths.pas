{ 跳马问题：输出从 (1,1) 到 (n,m) 的所有路线，每行一条，没有路线就输出 NO。
  和只找一条路线相比，区别是到了终点不结束，而是退回去接着找。
  输入 n 和 m，例如 9 5。 }
program allpaths;

const
  maxn = 100;  { 棋盘最大的宽度 }
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);

var
  n, m: integer;  { 棋盘的宽和高 }
  x, y: integer;  { 马现在的位置 }
  route: array[1..maxn] of integer;  { route[k] 是第 k 步的方向 }
  total: longint;  { 已经找到几条路线 }

{ 从起点开始，照着 route 里的前 k 步再走一遍，输出经过的点 }
procedure output(k: integer);
var
  step, px, py: integer;
begin
  px := 1;
  py := 1;
  write('(1,1)');
  for step := 1 to k do
  begin
    px := px + dx[route[step]];
    py := py + dy[route[step]];
    write('->(', px, ',', py, ')');
  end;
  writeln;
end;

{ 前 k - 1 步已经跳好，找出由此往后的所有路线 }
procedure search(k: integer);
var
  i: integer;
begin
  if (x = n) and (y = m) then
  begin
    inc(total);
    output(k - 1);
  end
  else
    for i := 1 to 4 do
      if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= m) then
      begin
        route[k] := i;
        x := x + dx[i];
        y := y + dy[i];
        search(k + 1);
        x := x - dx[i];  { 不管找没找到，都要退回来 }
        y := y - dy[i];
      end;
end;

begin
  readln(n, m);
  x := 1;
  y := 1;
  total := 0;
  search(1);
  if total = 0 then
    writeln('NO');
end.

{ 5×5 棋盘上，马从左下角出发的全部 304 种遍历。不需要输入。
  这是论坛上那个 C++ 程序的 Pascal 版，每五行是一个棋盘。 }
program tour5x5;

const
  n = 5;
  dx: array[1..8] of integer = (1, 2, 2, 1, -1, -2, -2, -1);
  dy: array[1..8] of integer = (2, 1, -1, -2, 2, 1, -1, -2);

var
  x, y: array[1..n * n] of integer;  { 第 i 个点是 (x[i], y[i])，每个点都要有位置放 }
  m: array[1..n, 1..n] of integer;  { 这个点是第几个到的，0 是还没到过 }

{ 马能不能落在 (tx,ty) }
function can(tx, ty: integer): boolean;
begin
  can := (tx >= 1) and (tx <= n) and (ty >= 1) and (ty <= n) and (m[tx, ty] = 0);
end;

{ 和论坛一样，把第一个下标当作行，所以看到的是沿对角线翻过来的棋盘 }
procedure pr;
var
  row, column: integer;
begin
  for row := n downto 1 do
  begin
    for column := 1 to n do
      write(m[row, column]:3);
    writeln;
  end;
end;

{ 前 i - 1 个点已经定好，现在选第 i 个 }
procedure dfs(i: integer);
var
  k, tx, ty: integer;
begin
  if i > n * n then
    pr
  else
    for k := 1 to 8 do
    begin
      tx := x[i - 1] + dx[k];
      ty := y[i - 1] + dy[k];
      if can(tx, ty) then
      begin
        x[i] := tx;
        y[i] := ty;
        m[tx, ty] := i;
        dfs(i + 1);
        m[tx, ty] := 0;  { 擦掉记号，别的路线还要经过这里 }
      end;
    end;
end;

begin
  x[1] := 1;
  y[1] := 1;
  m[1, 1] := 1;
  dfs(2);
end.

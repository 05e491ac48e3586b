{ 跳马问题，非递归写法：把 route 当作栈，用循环代替递归。
  输入 n 和 m，例如 9 5。输出找到的第一条路线，没有路线就输出 NO。 }
program horse;

const
  maxn = 100;  { 棋盘最大的宽度 }
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);

var
  n, m: integer;  { 棋盘的宽和高 }
  x, y: integer;  { 马现在的位置 }
  route: array[1..maxn] of integer;  { route[k] 是第 k 步的方向 }
  top: integer;  { 栈顶，也就是正在决定第几步 }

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

begin
  readln(n, m);
  x := 1;
  y := 1;
  top := 1;
  route[top] := 0;  { 0 表示这一步还一个方向都没试 }
  while ((x <> n) or (y <> m)) and (top > 0) do
  begin
    inc(route[top]);
    if route[top] > 4 then
    begin
      dec(top);  { 这个点无路可走，出栈 }
      if top > 0 then  { 栈空了就没有上一步，不能去读 route[0] }
      begin
        x := x - dx[route[top]];  { 撤销上一步 }
        y := y - dy[route[top]];
      end;
    end
    else
    begin
      x := x + dx[route[top]];  { 先跳过去再说 }
      y := y + dy[route[top]];
      if (x > n) or (y > m) or (y < 1) then
      begin
        x := x - dx[route[top]];  { 出界了，退回来 }
        y := y - dy[route[top]];
      end
      else
      begin
        inc(top);  { 站稳了，进栈，去决定下一步 }
        route[top] := 0;
      end;
    end;
  end;
  if top > 0 then
    output(top - 1)  { 栈顶那一步还没有跳 }
  else
    writeln('NO');
end.

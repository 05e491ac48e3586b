{ 跳马问题：数一数从 (1,1) 到 (n,m) 有多少条路线。
  输入 n 和 m，例如 9 5，答案是 37。
  回溯法一条一条地数，棋盘一大就很慢。想一想：怎样用递推来数？ }
program countpaths;

const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);

var
  n, m: integer;  { 棋盘的宽和高 }
  total: int64;  { 路线很快就会超过 integer 的上限 32767 }

{ 马在 (x,y)。位置是参数，递归返回时它没有变，所以不用自己退回来 }
procedure search(x, y: integer);
var
  i: integer;
begin
  if (x = n) and (y = m) then
    inc(total)
  else
    for i := 1 to 4 do
      if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= m) then
        search(x + dx[i], y + dy[i]);
end;

begin
  readln(n, m);
  total := 0;
  search(1, 1);
  writeln(total);
end.

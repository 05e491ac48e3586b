{ 示例作业：照抄了课件上的错误。 }
program tiaoma;
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  route: array[1..60] of integer;
  n, m, x, y: integer;

procedure shuchu(k: integer);
var j: integer;
begin
  x := 1; y := 1;
  write('(', x, ',', y, ')');
  for j := 1 to k do
  begin
    x := x + dx[route[j]];
    y := y + dy[route[j]];
    write('->(', x, ',', y, ')');
  end;
  writeln;
end;

procedure search(k: integer);
var i: integer;
begin
  for i := 1 to 4 do // 四个方向
    if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= n) then
    begin
      route[k] := i;
      x := x + dx[i]; y := y + dy[i];
      if (x = n) and (y = m) then
      begin
        shuchu(k); halt;
      end
      else search(k + 1);
      x := x - dx[i]; y := y - dy[i]; // 回溯
    end;
end;

begin
  readln(n, m);
  x := 1; y := 1;
  search(1);
  writeln('无解');
end.

{ n 皇后的检查程序。input.txt 是输入，output.txt 是学生的输出，answer.txt 是参考答案（如果有）。
  先输出 AC 或 WA；WA 后面的话会给学生看。 }
program check;

var
  given, printed: text;
  n, row, earlier: longint;
  place: array[1..100] of longint;
  line: string;

procedure refuse(reason: string);
begin
  writeln('WA ', reason);
  halt;
end;

begin
  assign(given, 'input.txt');
  reset(given);
  readln(given, n);
  assign(printed, 'output.txt');
  reset(printed);

  if (n = 2) or (n = 3) then
  begin
    readln(printed, line);
    if pos('NO', upcase(line)) = 0 then
      refuse('没有放法，应该输出 NO');
  end
  else
  begin
    for row := 1 to n do
    begin
      if seekeof(printed) then
        refuse('皇后不够');
      read(printed, place[row]);  { 读到的不是数时，tiaoma 判学生答案错误 }
      if (place[row] < 1) or (place[row] > n) then
        refuse('有皇后不在棋盘上');
      for earlier := 1 to row - 1 do
        if (place[row] = place[earlier]) or (abs(place[row] - place[earlier]) = row - earlier) then
          refuse('有两个皇后互相攻击');
    end;
    if not seekeof(printed) then
      refuse('只要输出一种放法');
  end;
  writeln('AC');
end.

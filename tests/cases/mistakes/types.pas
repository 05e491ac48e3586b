program types;
var
  a, b, mid: integer;
  c: char;
  x: real;
  board: array[1..8] of integer;
begin
  readln('a = ', a);
  mid := (a + b)/2;
  mid := sqrt(a);
  if a>1 and board[a+1]<2 then a := 40000;
  if 1 < a < 9 then board := 0;
  while b do c := 0;
  writeln(x mod 2, board(1));
  writeln(a:5:2)
end.

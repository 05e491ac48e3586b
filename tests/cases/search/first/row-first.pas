{ Rows are declared before columns, the squares are printed column first, and a count is the flag. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, total: integer; rows, columns: array[1..50] of byte;
procedure go(k: integer; row, column: longint);
var i: integer;
begin
  rows[k] := row; columns[k] := column;
  if (column = n) and (row = m) then
  begin
    inc(total);
    for i := 1 to k do write('(', columns[i], ',', rows[i], ')');
  end
  else
    for i := 1 to 4 do
      if (total = 0) and (column + dx[i] <= n) and (row + dy[i] >= 1) and (row + dy[i] <= m) then
        go(k + 1, row + dy[i], column + dx[i]);
end;
begin readln(n, m); go(1, 1, 1); writeln end.

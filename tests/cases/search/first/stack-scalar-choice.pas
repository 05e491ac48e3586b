{ The choice is a variable that is saved at a push and fetched at a pop. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, x, y, top, d: integer; saved: array[1..50] of integer;
begin
  readln(n, m); x := 1; y := 1; top := 0; d := 0;
  repeat
    d := d + 1;
    if d <= 4 then
    begin
      if (x + dx[d] <= n) and (y + dy[d] >= 1) and (y + dy[d] <= m) then
      begin
        x := x + dx[d]; y := y + dy[d];
        top := top + 1; saved[top] := d; d := 0;
      end;
    end
    else if top = 0 then begin writeln('NO'); halt end
    else
    begin
      d := saved[top]; top := top - 1;
      x := x - dx[d]; y := y - dy[d];
    end;
  until (x = n) and (y = m);
  writeln(top, ' moves');
end.

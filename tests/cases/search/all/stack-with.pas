{ The top of the stack is opened with a with, and the goal is never pushed. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, top, total, u, v: longint; stack: array[1..50] of record x, y, d: integer end;
begin
  readln(n, m); top := 1; stack[1].x := 1; stack[1].y := 1;
  repeat
    with stack[top] do
    begin
      inc(d);
      if d > 4 then begin d := 0; dec(top) end
      else
      begin
        u := x + dx[d]; v := y + dy[d];
        if (u = n) and (v = m) then inc(total)
        else if (u <= n) and (v >= 1) and (v <= m) then
        begin
          inc(top); stack[top].x := u; stack[top].y := v;
        end;
      end;
    end;
  until top = 0;
  writeln(total);
end.

{ An explicit stack driven by goto. }
label 1, 2, 3, 9;
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, x, y, top: integer; route: array[1..50] of integer;
begin
  readln(n, m); x := 1; y := 1; top := 1;
1: inc(route[top]);
  if route[top] > 4 then goto 2;
  x := x + dx[route[top]]; y := y + dy[route[top]];
  if (x > n) or (y < 1) or (y > m) then
  begin
    x := x - dx[route[top]]; y := y - dy[route[top]];
    goto 1;
  end;
  if (x = n) and (y = m) then goto 3;
  inc(top); route[top] := 0;
  goto 1;
2: dec(top);
  if top = 0 then begin writeln('NO'); goto 9 end;
  x := x - dx[route[top]]; y := y - dy[route[top]];
  goto 1;
3: writeln(top, ' moves');
9:
end.

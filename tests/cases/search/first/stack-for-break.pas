{ A for loop resumes after the saved direction, and a flag says whether to push or pop. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, top, d: integer; px, py, last: array[1..50] of integer; can: boolean;
begin
  readln(n, m); top := 1; px[1] := 1; py[1] := 1;
  while (top > 0) and not ((px[top] = n) and (py[top] = m)) do
  begin
    can := false;
    for d := last[top] + 1 to 4 do
      if (px[top] + dx[d] <= n) and (py[top] + dy[d] >= 1) and (py[top] + dy[d] <= m) then
      begin
        can := true; break;
      end;
    if can then
    begin
      last[top] := d; inc(top); last[top] := 0;
      px[top] := px[top - 1] + dx[d]; py[top] := py[top - 1] + dy[d];
    end
    else dec(top);
  end;
  writeln(top);
end.

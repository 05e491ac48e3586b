{ Prints every try and every reject, and keeps the depth in a global. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, depth, total, refused: integer; px, py: array[0..50] of integer;
procedure go;
var i: integer;
begin
  for i := 1 to 4 do
  begin
    writeln('try ', i);
    if (px[depth] + dx[i] > n) or (py[depth] + dy[i] < 1) or (py[depth] + dy[i] > m) then
    begin
      writeln('off the board'); inc(refused);
    end
    else
    begin
      inc(depth);
      px[depth] := px[depth - 1] + dx[i]; py[depth] := py[depth - 1] + dy[i];
      if px[depth] = n then begin if py[depth] = m then inc(total) else go end else go;
      dec(depth);
    end;
  end;
end;
begin readln(n, m); px[0] := 1; py[0] := 1; go; writeln(total) end.

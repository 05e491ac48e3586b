{ A case on the direction computes the step, and continue rejects it. }
var n, m: integer;
procedure go(x, y: integer);
var d, nx, ny: integer;
begin
  if (x = n) and (y = m) then begin writeln('yes'); halt end;
  for d := 1 to 4 do
  begin
    case d of
      1: begin nx := x + 1; ny := y - 2 end;
      2: begin nx := x + 2; ny := y - 1 end;
      3: begin nx := x + 2; ny := y + 1 end;
      4: begin nx := x + 1; ny := y + 2 end;
    end;
    if nx > n then continue;
    if (ny < 1) or (ny > m) then continue;
    go(nx, ny);
  end;
end;
begin readln(n, m); go(1, 1) end.

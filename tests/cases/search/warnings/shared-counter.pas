var n, i, total: longint;
procedure split(rest: integer);
begin
  if rest = 0 then inc(total);
  i := 0;
  while i < rest do // warns shared-loop-variable
  begin
    inc(i);
    split(rest - i);
  end;
end;
begin readln(n); split(2); writeln(total) end.

{ tries 11, moves 11, solutions 5 }
var total: integer;
procedure split(rest, least: integer);
var i: integer;
begin
  if rest = 0 then inc(total)
  else for i := least to rest do split(rest - i, i);
end;
begin split(4, 1); writeln(total) end.

var i, j: integer;
procedure show;
begin
  for i := 1 to 3 do
  begin
    for j := 1 to 3 do begin
      write(i * j);
    writeln;
  end;
end;
begin
  show;
end.

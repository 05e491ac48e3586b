var i: integer;
begin
  for i := 1 to 3 do
    write(i);
    writeln;
  end;
  writeln('done');
end.

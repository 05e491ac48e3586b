begin
  try
    writeln(1);
  except
    writeln(2);
  end;
end.
